// 843: the secret has to be among the first `allowedGuesses` guesses, with none beyond them.
pub struct Master {
    secret: String,
    words: Vec<String>,
    guesses: std::cell::RefCell<Vec<String>>,
}

impl Master {
    pub fn guess(&self, word: String) -> i32 {
        let matches = word.chars().zip(self.secret.chars()).filter(|(a, b)| a == b).count();
        let is_known = self.words.contains(&word);
        self.guesses.borrow_mut().push(word);
        if is_known { matches as i32 } else { -1 }
    }
}

pub struct Adapter;

impl Adapter {
    pub fn call(secret: String, words: Vec<String>, allowed: usize) -> String {
        let master = Master { secret, words: words.clone(), guesses: Default::default() };
        super::Solution::find_secret_word(words, &master);
        let guesses = master.guesses.into_inner();
        if guesses.contains(&master.secret) && guesses.len() <= allowed {
            return "You guessed the secret word correctly.".to_string();
        }
        "Either you took too many guesses, or you did not find the secret word.".to_string()
    }
}
