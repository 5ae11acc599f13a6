"""Statistical translation: word alignment, the phrase engine and tuning."""
