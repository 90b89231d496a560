"""The answer for the person who asks: their part of the documents, their facts, and their branch of a rule."""
