import java.util.Scanner;

// Takes as many MiB as its first number says.
public class Adder {
    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in);
        int mib = input.nextInt();
        byte[] memory = new byte[mib << 20];
        System.out.println(mib + input.nextInt() + memory[0]);
    }
}
