import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;

class Total {
    public static void main(String[] arguments) throws IOException {
        StreamTokenizer tokens = new StreamTokenizer(new InputStreamReader(System.in));
        tokens.nextToken();
        int sum = 0;
        while (tokens.nextToken() != StreamTokenizer.TT_EOF) {
            sum += (int) tokens.nval;
        }
        System.out.println(sum);
    }
}
