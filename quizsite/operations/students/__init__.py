"""All that the site holds about one student: finding, exporting and erasing it."""
