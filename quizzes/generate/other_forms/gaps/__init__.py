"""The places in a card's points where the rest determines what is left out."""
