"""What the two versions of QTI share."""
