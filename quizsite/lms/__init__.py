"""What the site tells other systems, and how they get in: LTI 1.3 and webhooks."""
