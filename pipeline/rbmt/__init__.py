"""Rule-based translation: dictionaries, analysis, structural transfer and Japanese generation."""
