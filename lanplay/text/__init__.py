"""Words, below everything else: phrases and their translation, errors, and typed text."""
