// Calls a solution for each line of standard input, and prints a reply for each.
//
// The harness's `leetcode/call.rs` describes those lines. This file is compiled at every edit, so
// it uses few of the standard library's templates, and is built without optimisation or checks.

#include <bits/stdc++.h>

// Leaks are no error on LeetCode, and freed memory must not count against the limit for long.
extern "C" const char *__asan_default_options() {
    return "detect_leaks=0:quarantine_size_mb=16:print_legend=0";
}
extern "C" const char *__ubsan_default_options() { return "print_stacktrace=1"; }

#ifdef __clang__
#define LEETCODE_PLAIN __attribute__((optnone, no_sanitize("address", "undefined")))
#else
#define LEETCODE_PLAIN __attribute__((optimize("O0"), no_sanitize("address", "undefined")))
#endif

namespace leetcode {

// A text that ends with a zero. It is far quicker to compile than `std::string`.
struct Text {
    char *letters = nullptr;
    std::size_t size = 0, capacity = 0;

    LEETCODE_PLAIN void add(const char *more, std::size_t count) {
        if (size + count >= capacity) {
            capacity = 2 * (size + count + 1);
            letters = static_cast<char *>(std::realloc(letters, capacity));
        }
        std::memcpy(letters + size, more, count);
        size += count;
        letters[size] = '\0';
    }

    LEETCODE_PLAIN void add(const char *more) { add(more, std::strlen(more)); }

    LEETCODE_PLAIN void clear() {
        size = 0;
        add("");
    }
};

// A class of nodes gets a specialisation, with its `name` and a function `each` that visits the
// fields of a node.
template <class Node> struct Fields;

// The nodes of one case, each with its number. It is a template only so that a program without
// nodes does not compile the map.
template <class Address = void *> struct Numbering {
    std::unordered_map<long long, Address> addresses;
    std::unordered_map<Address, long long> numbers;
    // For each node, the last call whose reply has mentioned it.
    std::unordered_map<Address, long long> mentions;
    // The harness numbers its own nodes from 0, so new ones start far beyond them.
    long long next_number = 1 << 30;
};

template <class Node> using NumberingFor = Numbering<std::conditional_t<true, void *, Node>>;

class Driver {
  public:
    // A crash must not lose what the solution has printed.
    LEETCODE_PLAIN Driver() {
        std::setvbuf(stdout, nullptr, _IONBF, 0);
        std::cout.setf(std::ios::unitbuf);
        out.clear();
    }

    // Replies to the last case, and reads the next. Returns false at the end of the input.
    LEETCODE_PLAIN bool next_case() {
        std::cout.flush();
        std::printf("\x1ereply:%s%s\n", out.letters, out.size == 0 ? "" : "]");
        std::fflush(stdout);
        out.clear();
        line.clear();
        cases += 1;
        static char chunk[1 << 16];
        while (std::fgets(chunk, sizeof chunk, stdin)) {
            line.add(chunk);
            if (line.letters[line.size - 1] == '\n') break;
        }
        at = line.letters;
        return take('[');
    }

    // Reads the name of the next call. Returns false after the last.
    LEETCODE_PLAIN bool next_call() {
        if (!take('[')) return false;
        read(name);
        read(watched);
        return true;
    }

    LEETCODE_PLAIN bool is_named(const char *wanted) const {
        return std::strcmp(name.letters, wanted) == 0;
    }

    // Reads arguments of these types, calls `function` with them, and writes the reply.
    template <class... Arguments, class Function> LEETCODE_PLAIN void call(Function function) {
        take('[');
        // The object may keep a reference to an argument, so those are never freed.
        call_with(function, *new Arguments()...);
    }

    LEETCODE_PLAIN bool is_at_list() const { return *at == '['; }

    template <class T> LEETCODE_PLAIN void read(T &value) {
        if constexpr (std::is_same_v<T, bool>) {
            value = *at == 't';
            at += value ? 4 : 5;
        } else if constexpr (std::is_same_v<T, char>) {
            read(scratch);
            value = scratch.letters[0];
        } else if constexpr (std::is_same_v<T, std::string>) {
            read(scratch);
            value.assign(scratch.letters, scratch.size);
        } else if constexpr (std::is_arithmetic_v<T>) {
            char *end = nullptr;
            value = std::is_floating_point_v<T> ? T(std::strtod(at, &end))
                                                : T(std::strtoull(at, &end, 10));
            at = end;
        } else {
            value.read_from(*this);
        }
        take(',');
    }

    LEETCODE_PLAIN void read(Text &text) {
        text.clear();
        for (at += 1; *at != '"'; at += 1) {
            char letter = *at;
            if (letter == '\\' && *++at == 'u') {
                const char digits[] = {at[3], at[4], '\0'};
                letter = char(std::strtol(digits, nullptr, 16));
                at += 4;
            } else if (letter == '\\') {
                const char *escape = std::strchr("bfnrt", *at);
                letter = escape ? "\b\f\n\r\t"[5 - std::strlen(escape)] : *at;
            }
            text.add(&letter, 1);
        }
        at += 1;
        take(',');
    }

    // The list gets no spare capacity, so that the sanitizer sees a read past its end.
    template <class T> LEETCODE_PLAIN void read(std::vector<T> &items) {
        new (&items) std::vector<T>(length_of_list());
        take('[');
        for (std::size_t index = 0; index < items.size(); index++) {
            if constexpr (std::is_same_v<T, bool>) {
                bool item;
                read(item);
                items[index] = item;
            } else {
                read(items[index]);
            }
        }
        close();
    }

    template <class Node> LEETCODE_PLAIN void read(Node *&node) {
        node = nullptr;
        const bool is_null = *at == 'n';
        at += std::strlen(is_null ? "null" : "{\"node\":");
        if (!is_null) {
            long long number;
            read(number);
            auto &known = numbering<NumberingFor<Node>>();
            void *&address = known.addresses[number];
            if (!address) {
                address = new Node(0);
                known.numbers[address] = number;
                defer(address, &read_record<Node>);
            }
            node = static_cast<Node *>(address);
            take('}');
        }
        take(',');
    }

    template <class T> LEETCODE_PLAIN void write(const T &value) {
        char text[40];
        if constexpr (std::is_same_v<T, bool>) {
            out.add(value ? "true" : "false");
        } else if constexpr (std::is_same_v<T, char>) {
            write_text(&value, 1);
        } else if constexpr (std::is_same_v<T, std::string>) {
            write_text(value.data(), value.size());
        } else if constexpr (std::is_floating_point_v<T>) {
            std::snprintf(text, sizeof text, "%.17g", double(value));
            out.add(text);
        } else if constexpr (std::is_integral_v<T>) {
            std::snprintf(text, sizeof text, std::is_signed_v<T> ? "%lld" : "%llu", 0LL + value);
            out.add(text);
        } else {
            value.write_to(*this);
        }
    }

    template <class T> LEETCODE_PLAIN void write(const std::vector<T> &items) {
        out.add("[");
        for (std::size_t index = 0; index < items.size(); index++) {
            if (index > 0) out.add(",");
            write(static_cast<const T &>(items[index]));
        }
        out.add("]");
    }

    template <class Node> LEETCODE_PLAIN void write(Node *const &node) {
        if (!node) {
            out.add("null");
            return;
        }
        auto &known = numbering<NumberingFor<Node>>();
        if (!known.numbers.count(node)) known.numbers[node] = known.next_number++;
        if (known.mentions[node] != calls) defer(node, &write_record<Node>);
        known.mentions[node] = calls;
        out.add("{\"node\":");
        write(known.numbers[node]);
        out.add("}");
    }

  private:
    // A node whose record has still to be read or written.
    struct Deferred {
        void *node;
        void (*handle)(Driver &, void *);
        Deferred *next;
    };

    Text line, out, name, scratch;
    const char *at = "";
    int watched = -1;
    long long cases = 0, calls = 0;
    Deferred *first = nullptr, *last = nullptr;

    LEETCODE_PLAIN bool take(char wanted) { return *at == wanted && (at += 1); }

    LEETCODE_PLAIN void write_text(const char *letters, std::size_t count) {
        out.add("\"");
        for (std::size_t index = 0; index < count; index++) {
            const unsigned char letter = letters[index];
            char text[8] = {letters[index]};
            if (letter < ' ' || letter == '"' || letter == '\\') {
                std::snprintf(text, sizeof text, "\\u%04x", letter);
            }
            out.add(text);
        }
        out.add("\"");
    }

    LEETCODE_PLAIN void close() {
        take(']');
        take(',');
    }

    LEETCODE_PLAIN std::size_t length_of_list() const {
        std::size_t commas = 0;
        int depth = 1;
        bool is_in_text = false;
        for (const char *next = at + 1; depth > 0; next += 1) {
            if (*next == '\\') {
                next += 1;
            } else if (*next == '"') {
                is_in_text = !is_in_text;
            } else if (!is_in_text) {
                depth += (*next == '[') - (*next == ']');
                commas += *next == ',' && depth == 1;
            }
        }
        return at[1] == ']' ? 0 : commas + 1;
    }

    template <class Function, class... Arguments>
    LEETCODE_PLAIN void call_with(Function function, Arguments &...arguments) {
        (read(arguments), ...);
        close();
        handle_deferred();
        close();
        calls += 1;
        if constexpr (std::is_void_v<decltype(function(arguments...))>) {
            function(arguments...);
            out.add(out.size == 0 ? "[[null," : ",[null,");
        } else {
            const auto &returned = function(arguments...);
            out.add(out.size == 0 ? "[[" : ",[");
            write(returned);
            out.add(",");
        }
        [[maybe_unused]] int index = 0;
        ((index++ == watched ? write(arguments) : void()), ...);
        if (watched < 0) out.add("null");
        handle_deferred();
        out.add("]");
    }

    // All classes of nodes share one numbering, which lasts for a case.
    template <class Known> LEETCODE_PLAIN Known &numbering() {
        static Known known;
        static long long its_case = 0;
        if (its_case != cases) known = Known();
        its_case = cases;
        return known;
    }

    LEETCODE_PLAIN void defer(void *node, void (*handle)(Driver &, void *)) {
        Deferred *added = new Deferred{node, handle, nullptr};
        (first ? last->next : first) = added;
        last = added;
    }

    LEETCODE_PLAIN void handle_deferred() {
        while (Deferred *current = first) {
            current->handle(*this, current->node);
            first = current->next;
            delete current;
        }
    }

    template <class Node> LEETCODE_PLAIN static void read_record(Driver &driver, void *node) {
        long long number;
        driver.take('[');
        driver.read(driver.scratch);
        driver.read(number);
        Fields<Node>::each(*static_cast<Node *>(node), [&](auto &field) { driver.read(field); });
        driver.close();
    }

    template <class Node> LEETCODE_PLAIN static void write_record(Driver &driver, void *node) {
        driver.out.add(",[\"");
        driver.out.add(Fields<Node>::name);
        driver.out.add("\",");
        driver.write(driver.numbering<NumberingFor<Node>>().numbers[node]);
        // Each field is copied in code that is checked, so that a freed node is noticed.
        Fields<Node>::each(*static_cast<Node *>(node), [&](auto field) {
            driver.out.add(",");
            driver.write(field);
        });
        driver.out.add("]");
    }
};

} // namespace leetcode
