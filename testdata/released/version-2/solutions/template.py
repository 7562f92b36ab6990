"""{{title}}
{{url}}
"""
import sys

input = sys.stdin.readline


def main() -> None:
    n = int(input().split()[0])
    print(n)


main()
