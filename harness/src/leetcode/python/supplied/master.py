"""843: the secret has to be among the first `allowedGuesses` guesses, with none beyond them."""

from typing import Any, List


class Master:
    def __init__(self, secret: str, words: List[str]) -> None:
        self._secret = secret
        self._words = set(words)
        self._guesses: List[str] = []

    def guess(self, word: str) -> int:
        self._guesses.append(word)
        return sum(a == b for a, b in zip(word, self._secret)) if word in self._words else -1


class Adapter:
    def __init__(self, solution: Any) -> None:
        self.solution = solution

    def call(self, secret: str, words: List[str], allowed: int) -> str:
        master = Master(secret, words)
        self.solution().findSecretWord(words, master)
        if secret in master._guesses and len(master._guesses) <= allowed:
            return "You guessed the secret word correctly."
        return "Either you took too many guesses, or you did not find the secret word."
