"""All inference: `LanguageModel`, which a configured model can serve, and the scorers, which are always bundled."""
