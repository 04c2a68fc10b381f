"""What runs any pipeline: its stages, their work folder, and the Beam graph."""
