// 843: the secret has to be among the first `allowedGuesses` guesses, with none beyond them.
class Master {
    template <class Solution> friend struct Adapter;
    std::string secret;
    std::vector<std::string> words;
    int guesses = 0;
    bool is_found = false;

  public:
    int guess(std::string word) {
        guesses += 1;
        is_found = is_found || word == secret;
        if (std::find(words.begin(), words.end(), word) == words.end()) return -1;
        int matches = 0;
        for (std::size_t i = 0; i < word.size() && i < secret.size(); i++) {
            matches += word[i] == secret[i];
        }
        return matches;
    }
};

template <class Solution> struct Adapter {
    std::string call(std::string secret, std::vector<std::string> words, int allowed) {
        Master master;
        master.secret = secret;
        master.words = words;
        Solution().findSecretWord(words, master);
        return master.is_found && master.guesses <= allowed
                   ? "You guessed the secret word correctly."
                   : "Either you took too many guesses, or you did not find the secret word.";
    }
};
