"""Routes, authentication and pages. It is the only room that knows HTTP statuses."""
