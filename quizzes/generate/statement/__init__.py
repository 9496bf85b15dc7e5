"""The one statement of a back that defines its term or answers its question."""
