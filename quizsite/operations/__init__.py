"""What an operator needs: backups, logs, probes, and one student's data."""
