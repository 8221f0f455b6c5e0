class Assessed:
    pass
