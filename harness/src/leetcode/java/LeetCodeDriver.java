import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Calls a solution for each line of standard input, and prints a reply for each.
 *
 * <p>The harness's `leetcode/call.rs` describes those lines. An object of this class runs one case.
 */
final class LeetCodeDriver {
    private static final String REPLY_MARK = "\u001ereply:";
    private static final int SHOWN_FRAMES = 4;

    /** The methods of the bridge. The harness writes one for each of the solution's. */
    private static final Map<String, Method> METHODS = new HashMap<>();
    /** The fields of each class of nodes. */
    private static final Map<Class<?>, List<Field>> FIELDS = new HashMap<>();

    private final String line;
    private int at;
    private final StringBuilder out = new StringBuilder();
    private final Map<Long, Object> nodes = new HashMap<>();
    private final Map<Object, Long> numbers = new IdentityHashMap<>();
    /** The harness numbers its own nodes from 0, so new ones start far beyond them. */
    private long nextNumber = 1 << 30;
    private final Set<Long> mentioned = new HashSet<>();
    private final List<Object> unwritten = new ArrayList<>();

    private LeetCodeDriver(String line) {
        this.line = line;
    }

    static void knowNodes(Class<?> nodeClass, String... names) throws NoSuchFieldException {
        List<Field> fields = new ArrayList<>();
        for (String name : names) {
            Field field = nodeClass.getDeclaredField(name);
            field.setAccessible(true);
            fields.add(field);
        }
        FIELDS.put(nodeClass, fields);
    }

    static void serve(Class<?> bridge) throws Throwable {
        for (Method method : bridge.getDeclaredMethods()) {
            METHODS.put(method.getName(), method);
        }
        PrintStream replies = System.out;
        BufferedReader input =
                new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        replies.println(REPLY_MARK);
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            try {
                replies.println(REPLY_MARK.concat(new LeetCodeDriver(line).run()));
            } catch (InvocationTargetException wrapper) {
                throw withOwnFramesOnly(wrapper.getCause());
            }
        }
        // A thread that the solution left behind must not keep the program alive.
        System.exit(0);
    }

    private static Throwable withOwnFramesOnly(Throwable error) {
        List<StackTraceElement> frames = new ArrayList<>();
        for (StackTraceElement frame : error.getStackTrace()) {
            boolean isSupplied = frame.getModuleName() != null
                    || String.valueOf(frame.getFileName()).startsWith("LeetCode");
            if (!isSupplied && frames.size() < SHOWN_FRAMES) {
                frames.add(frame);
            }
        }
        error.setStackTrace(frames.toArray(new StackTraceElement[0]));
        return error;
    }

    private String run() throws ReflectiveOperationException {
        Object instance = null;
        for (Object item : (List<?>) parse()) {
            List<?> call = (List<?>) item;
            buildNodes(call.subList(3, call.size()));
            boolean isFirst = instance == null;
            Method method = METHODS.get(isFirst ? "create" : "call_".concat((String) call.get(0)));
            // The first parameter of each method of the bridge is the solution's object.
            Type[] types = method.getGenericParameterTypes();
            Object[] arguments = new Object[types.length];
            arguments[0] = instance;
            for (int index = 1; index < types.length; index++) {
                arguments[index] = convert(((List<?>) call.get(2)).get(index - 1), types[index]);
            }
            Object returned = method.invoke(null, arguments);
            instance = isFirst ? returned : instance;
            int watched = ((Number) call.get(1)).intValue();
            out.append(isFirst ? "[" : ",");
            writeReply(isFirst ? null : returned, watched < 0 ? null : arguments[watched + 1]);
        }
        return out.append(']').toString();
    }

    /** Reads a value. A node becomes an array that holds its number. */
    private Object parse() {
        char first = line.charAt(at);
        if (first == '"') {
            return parseText();
        } else if (first == '{') {
            at = line.indexOf(':', at) + 1;
            long[] node = {(Long) parse()};
            at += 1;
            return node;
        } else if (first == '[') {
            List<Object> items = new ArrayList<>();
            for (at += 1; line.charAt(at) != ']'; at += line.charAt(at) == ',' ? 1 : 0) {
                items.add(parse());
            }
            at += 1;
            return items;
        }
        int start = at;
        while (",]}".indexOf(line.charAt(at)) < 0) {
            at += 1;
        }
        String word = line.substring(start, at);
        if (Character.isLetter(first)) {
            return first == 'n' ? null : Boolean.valueOf(word);
        }
        boolean isWhole = word.indexOf('.') < 0 && word.indexOf('e') < 0;
        return isWhole ? (Object) Long.valueOf(word) : (Object) Double.valueOf(word);
    }

    private String parseText() {
        StringBuilder text = new StringBuilder();
        for (at += 1; line.charAt(at) != '"'; at += 1) {
            if (line.charAt(at) != '\\') {
                text.append(line.charAt(at));
            } else if (line.charAt(++at) == 'u') {
                text.append((char) Integer.parseInt(line.substring(at + 1, at + 5), 16));
                at += 4;
            } else {
                int index = "bfnrt".indexOf(line.charAt(at));
                text.append(index < 0 ? line.charAt(at) : "\b\f\n\r\t".charAt(index));
            }
        }
        at += 1;
        return text.toString();
    }

    private Object convert(Object value, Type type) {
        if (value instanceof long[]) {
            return nodes.get(((long[]) value)[0]);
        } else if (type instanceof ParameterizedType) {
            Type itemType = ((ParameterizedType) type).getActualTypeArguments()[0];
            List<Object> items = new ArrayList<>();
            for (Object item : (List<?>) value) {
                items.add(convert(item, itemType));
            }
            return items;
        } else if (((Class<?>) type).isArray()) {
            List<?> items = (List<?>) value;
            Class<?> itemType = ((Class<?>) type).getComponentType();
            Object array = Array.newInstance(itemType, items.size());
            for (int index = 0; index < items.size(); index++) {
                Array.set(array, index, convert(items.get(index), itemType));
            }
            return array;
        } else if (type == int.class || type == Integer.class) {
            return ((Number) value).intValue();
        } else if (type == float.class || type == Float.class) {
            return ((Number) value).floatValue();
        } else if (type == char.class || type == Character.class) {
            return ((String) value).charAt(0);
        }
        return value;
    }

    private void buildNodes(List<?> records) throws ReflectiveOperationException {
        for (Object item : records) {
            List<?> record = (List<?>) item;
            Object node = newNode(Class.forName((String) record.get(0)));
            nodes.put((Long) record.get(1), node);
            numbers.put(node, (Long) record.get(1));
        }
        for (Object item : records) {
            List<?> record = (List<?>) item;
            Object node = nodes.get(record.get(1));
            int index = 2;
            for (Field field : FIELDS.get(node.getClass())) {
                field.set(node, convert(record.get(index++), field.getGenericType()));
            }
        }
    }

    /** The solution may define the class itself, so any constructor has to do. */
    private static Object newNode(Class<?> nodeClass) throws ReflectiveOperationException {
        Constructor<?> constructor = nodeClass.getDeclaredConstructors()[0];
        Class<?>[] types = constructor.getParameterTypes();
        Object[] zeros = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            zeros[index] = Array.get(Array.newInstance(types[index], 1), 0);
        }
        return constructor.newInstance(zeros);
    }

    private void writeReply(Object returned, Object watched) throws IllegalAccessException {
        mentioned.clear();
        unwritten.clear();
        write(Arrays.asList(returned, watched));
        out.setLength(out.length() - 1);
        for (int index = 0; index < unwritten.size(); index++) {
            Object node = unwritten.get(index);
            List<Object> record = new ArrayList<>();
            record.add(node.getClass().getName());
            record.add(numbers.get(node));
            for (Field field : FIELDS.get(node.getClass())) {
                record.add(field.get(node));
            }
            out.append(',');
            write(record);
        }
        out.append(']');
    }

    private void write(Object value) {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            out.append(value);
        } else if (FIELDS.containsKey(value.getClass())) {
            writeLink(value);
        } else if (value instanceof Iterable) {
            String separator = "";
            out.append('[');
            for (Object item : (Iterable<?>) value) {
                out.append(separator);
                write(item);
                separator = ",";
            }
            out.append(']');
        } else if (value.getClass().isArray()) {
            List<Object> items = new ArrayList<>();
            for (int index = 0; index < Array.getLength(value); index++) {
                items.add(Array.get(value, index));
            }
            write(items);
        } else {
            writeText(value.toString());
        }
    }

    private void writeLink(Object node) {
        if (!numbers.containsKey(node)) {
            numbers.put(node, nextNumber++);
        }
        if (mentioned.add(numbers.get(node))) {
            unwritten.add(node);
        }
        out.append("{\"node\":").append(numbers.get(node)).append('}');
    }

    private void writeText(String text) {
        out.append('"');
        for (char letter : text.toCharArray()) {
            if (letter < ' ' || letter > '~' || letter == '"' || letter == '\\') {
                out.append("\\u").append(Integer.toHexString(0x10000 + letter), 1, 5);
            } else {
                out.append(letter);
            }
        }
        out.append('"');
    }
}
