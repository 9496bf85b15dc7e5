"""What Moodle's two formats share."""
