"""Text for people: reading what they type, and wording numbers and facts for them."""
