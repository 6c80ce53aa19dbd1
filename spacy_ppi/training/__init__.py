"""What rebuilds the bundled models, and trains a user's own."""
