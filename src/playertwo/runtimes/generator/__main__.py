"""Write the runtimes again."""

from playertwo.core.files import write_atomically
from playertwo.runtimes.generator import generate

if __name__ == "__main__":
    for path, text in generate().items():
        write_atomically(path, text.encode())
