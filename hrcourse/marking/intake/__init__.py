"""From a folder or a platform's zip to submissions: whose each is, and of which sheet."""
