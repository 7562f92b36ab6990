// 284: the constructor gets an iterator over the case's list.
class Adapter extends PeekingIterator {
    Adapter(int[] nums) {
        super(java.util.Arrays.stream(nums).boxed().iterator());
    }
}
