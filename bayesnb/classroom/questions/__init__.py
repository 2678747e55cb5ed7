"""Questions, their cards, and the record of a student's answers."""
