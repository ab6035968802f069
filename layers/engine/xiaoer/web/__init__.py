"""Routes, authentication and pages."""
