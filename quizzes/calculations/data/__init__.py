"""What calculations start from: frozen values that can be drawn at a level and presented."""
