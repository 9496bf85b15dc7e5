"""A backup is a zip that holds an SQLite database, whichever database the site uses."""
