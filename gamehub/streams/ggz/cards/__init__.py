"""GGZCards, the one program with which GGZ's clients play every card game."""
