"""Who people are: names, accounts, players and their sessions."""
