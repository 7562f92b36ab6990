// 278: the versions from `bad` on are bad.
class VersionControl {
    static int firstBad;

    boolean isBadVersion(int version) {
        return version >= firstBad;
    }
}

class Adapter {
    int call(int n, int bad) {
        VersionControl.firstBad = bad;
        return new Solution().firstBadVersion(n);
    }
}
