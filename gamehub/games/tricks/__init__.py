"""What Hearts and Spades share: the cards, the play of tricks, its layout, and the bots."""
