use crate::support::{Place, has};

const RUN_CPP: &str = "g++ main.cpp -o main && ./main";

#[test]
fn a_header_under_a_condition_is_still_there_after_it() {
    if !has("g++") {
        return;
    }
    let place = Place::new();
    place.write("problems/p/a.h", "#pragma once\n#include \"b.h\"\nint one() { return ONE; }\n");
    place.write("problems/p/b.h", "#ifndef B_H\n#define B_H\nconst int ONE = 1;\n#endif\n");
    let main = "#ifdef LOCAL\n#include \"a.h\"\n#endif\n#include \"a.h\"\n#include \"a.h\"\n\
                #include \"b.h\" // again\n#include <cstdio>\nint main() { printf(\"%d\", one()); }\n";
    place.write("problems/p/main.cpp", main).case("1", "", "1").check().gives("1", "AC", "");
    for command in [RUN_CPP, &RUN_CPP.replace("g++", "g++ -DLOCAL")] {
        let (text, printed) = place.bundle_alone("", "main.cpp", command);
        assert_eq!((printed.as_str(), text.matches("ONE = 1").count()), ("1", 2));
    }
}

#[test]
fn an_include_in_a_comment_or_a_string_is_no_include() {
    if !has("g++") {
        return;
    }
    let main = "#include <cstdio>\nint n = 1'000; /* \n#include \"a.h\"\n*/\n\
                int main() { puts(R\"(\n#include \"a.h\"\n)\"); }\n";
    let place = Place::new();
    place.write("problems/p/a.h", "*/ wrong").write("problems/p/main.cpp", main);
    assert_eq!(place.bundle_alone("", "main.cpp", RUN_CPP).0, main);
}

#[test]
fn a_header_that_a_macro_names_is_judged_as_it_stands() {
    if !has("g++") {
        return;
    }
    let place = Place::new();
    place.configure("include = [\"lib\"]\n").write("lib/a.h", "const int N = 3;\n");
    let main =
        "#include <cstdio>\n#define H \"a.h\"\n#include H\nint main() { printf(\"%d\", N); }\n";
    place.write("problems/p/main.cpp", main).case("1", "", "3").check().gives("1", "AC", "");
    place.run("bundle p").exits(1).says("compiles where it is, but not as one file");
    place.write("lib/a.h", "const int N = 4;\n").check().gives("1", "WA", "");
}

#[test]
fn the_bytes_of_a_source_in_an_old_encoding_are_kept() {
    if !has("g++") || !has("python3") {
        return;
    }
    let place = Place::new();
    let main = b"#include <cstdio>\n// \xe4\xe0\nint main() {\n\
        printf(\"%zu %d %zu\", sizeof \"\xe4\xe01\", '\xff' & 255, sizeof R\"x(\xe4\\)x\"); }\n";
    place.write("problems/p/main.cpp", main).case("1", "", "4 255 3").check().gives("1", "AC", "");
    assert_eq!(place.bundle_alone("", "main.cpp", RUN_CPP).1, "4 255 3");

    let place = Place::new();
    place.write("problems/p/main.py", b"# coding: cp1251\nprint(*map(ord, '\xe4\xe0'))\n");
    place.case("1", "", "1076 1072").check().gives("1", "AC", "");
    place.run("bundle p").says("save it in UTF-8");
}

#[test]
fn cpp_past_the_limit_is_stripped() {
    if !has("g++") {
        return;
    }
    let place = Place::new();
    place.write("problems/p/a.h", format!("/* {} */\n#define N (1 + 2)\n", "x".repeat(50_000)));
    let main = "#include <cstdio>\n#include \"a.h\"\nint main() { printf(\"%d  .\", N - -1); }\n";
    let (text, printed) =
        place.write("problems/p/main.cpp", main).bundle_alone("", "main.cpp", RUN_CPP);
    assert_eq!((text.len() < 100, printed.as_str()), (true, "4  ."));
}

#[test]
fn java_is_read_by_javas_rules_and_takes_the_classes_beside_it() {
    if !has("javac") {
        return;
    }
    let place = Place::new();
    let main = "/* reads tests/*.in */\nimport lib.*;\npublic class Sum {\n\
        public static void main(String[] a) { int B = '\"'; System.out.print(Two.get() + One.N + B); }\n}\n\
        class Helper {}\n";
    place.write("problems/p/main.java", main);
    place.write(
        "problems/p/B.java",
        "class B { public static void main(String[] a) {} } class Helper {}",
    );
    place.write(
        "problems/p/One.java",
        "public class One { public static int N = 1; public static void main(String[] a) {} }",
    );
    place.write(
        "problems/p/lib/Two.java",
        "package lib;\nimport java.util.*;\n\
         public class Two { public static int get() { return List.of(1, 2).size(); } }",
    );
    place.case("1", "", "37").check().gives("1", "AC", "");
    assert_eq!(place.bundle_alone("", "Sum.java", "javac Sum.java && java Sum").1, "37");
}

#[test]
fn python_packages_are_judged_and_carried_in_the_bundle() {
    if !has("python3") {
        return;
    }
    let place = Place::new();
    place.configure("include = [\"shared\"]\n").write("shared/one.py", "N = len('''\\n''')");
    place.write(
        "problems/p/lib/add.py",
        "from .deep import more\ndef add(a, b): return a + b + more.N\n",
    );
    place.write("problems/p/lib/deep/__init__.py", "").write("problems/p/lib/unused.py", "wrong(");
    place.write("problems/p/lib/deep/more.py", "from one import N\n");
    let main = "'''Adds.'''\nfrom __future__ import annotations\nfrom lib.add import add\nprint(add(1, 2))\n";
    place.write("problems/p/main.py", main).case("1", "", "4").check().gives("1", "AC", "");
    assert_eq!(place.bundle_alone("", "main.py", "python3 main.py").1.trim_end(), "4");
    place.write("shared/one.py", "N = 2").check().gives("1", "WA", "");
    place.write("problems/p/lib/deep/__init__.py", "__all__ = ['more']");
    place.write("problems/p/main.py", "from lib.deep import *\nprint(2 * more.N)");
    place.check().gives("1", "AC", "");
}
