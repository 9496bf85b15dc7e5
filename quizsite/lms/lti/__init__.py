"""LTI 1.3 Advantage, with this site as the tool."""
