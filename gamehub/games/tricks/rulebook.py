"""What the rules of both card games say alike."""

EXAMPLE_DEAL = (
    "2c7cqc3d9dad4s8sas2h6hthkh/3c8ckc4dtd5s9sqs3h7h9hjhah/"
    "4c5c9cac2d5d7djd2s6stsks4h/6ctcjc6d8dqdkd3s7sjs5h8hqh"
)
THE_PACK = "Each of four players is dealt 13 cards. In every suit the ace is high and the two low."
A_TRICK = (
    "One player leads a card, and the others each add one, clockwise: that is a trick. You must "
    "follow the suit that was led if you can. If you cannot, play any card."
)
TYPING_A_CARD = "To type a card, give its rank and its suit: qs, 2c, 10h."
