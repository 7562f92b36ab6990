// 843: the secret has to be among the first `allowedGuesses` guesses, with none beyond them.
import java.util.ArrayList;
import java.util.List;

interface Master {
    int guess(String word);
}

class Adapter {
    String call(String secret, String[] words, int allowed) {
        List<String> known = List.of(words);
        List<String> guesses = new ArrayList<>();
        new Solution().findSecretWord(words, word -> {
            guesses.add(word);
            int matches = 0;
            for (int i = 0; i < word.length() && i < secret.length(); i++) {
                matches += word.charAt(i) == secret.charAt(i) ? 1 : 0;
            }
            return known.contains(word) ? matches : -1;
        });
        return guesses.contains(secret) && guesses.size() <= allowed
                ? "You guessed the secret word correctly."
                : "Either you took too many guesses, or you did not find the secret word.";
    }
}
