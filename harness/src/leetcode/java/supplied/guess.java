// 374: `guess` tells on which side of a number the picked one lies.
class GuessGame {
    static int picked;

    int guess(int num) {
        return Integer.compare(picked, num);
    }
}

class Adapter {
    int call(int n, int pick) {
        GuessGame.picked = pick;
        return new Solution().guessNumber(n);
    }
}
