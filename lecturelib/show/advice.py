"""What to tell a beginner who meets one of the common errors, in exercises and homework alike."""

from typing import NamedTuple


class Advice(NamedTuple):
    """`error` and `line` are patterns for Python's message and for the student's line.

    `text` may quote the groups of `error`. The first entry of ADVICE that matches is used.
    """

    error: str
    text: str
    line: str = ""


POWER = "In Python, ^ is not a power. Write x**2 in place of x^2."
NO_RETURN = (
    "A function gives None if it ends without return, and print only shows a value. "
    "End your function with a line such as: return result"
)
NOT_CALLED = "A function is used here in place of its result. Call it with round brackets: x.sum()."
DECIMAL_POINT = "A comma separates two numbers: write 1.5, and not 1,5."
ASSIGN = "Two = only compare, so this line changes nothing. To give a name a value, write one =."
ARGUMENTS = "If the last line is not yours, check the values that you pass, and their order."
AFTER_BLANK = "Python stops at return, and never reaches your lines below it. Delete this line."
EARLY_RETURN = (
    "This return stands inside the loop, so the loop stops in its first round. Move it left, "
    "until it starts under the word for or while."
)
THOUSANDS = "A comma separates two numbers: write 1000, and not 1,000."
IN_PLACE = "append and sort change the list itself, and give None. Write x.append(1), with no x =."
_AMBIGUOUS = r"truth value of an? (array|Series|DataFrame)"
_MANY = "Python needs one True or False here, but an array gives one for each entry."
_AXES = "axis=0 gives one result for each column, and axis=1 one for each row."

ADVICE = [
    # The cell is not Python.
    Advice(
        r"^SyntaxError: invalid character '(.)'",
        r"Python cannot read the character \1. Type it with an English keyboard: * to multiply, "
        '/ to divide, - for minus, **2 for a square, and plain quotes ", commas and brackets.',
    ),
    Advice(
        r"^SyntaxError: invalid non-printable",
        "This line holds a character that you cannot see. Type the line again, and do not paste.",
    ),
    Advice(r"^SyntaxError", "Delete the three dots: your answer replaces them.", line=r"\.\.\."),
    Advice(
        r"^(IndentationError|TabError)|'(return|break)' outside",
        "The spaces at the start of this line, or of the line above, are wrong. Every line inside "
        "a def, for, while or if starts four spaces further right than that word.",
    ),
    Advice(
        r"^SyntaxError: .*(never closed|unmatched|does not match|unterminated|incomplete input)",
        "A bracket or a quote has no partner. Each ( needs a ), each [ a ], and each quote an end.",
    ),
    Advice(r"^SyntaxError: expected ':'", "End this line with a colon (:)."),
    Advice(
        r"^SyntaxError",
        "One = gives a name a value. To compare two values, write ==.",
        line=r"^(if|elif|while)\b.*[^=!<>]=[^=]|\[\w+ *=[^=]",
    ),
    Advice(r"^SyntaxError", "Python has no percent sign. Write 0.25 for 25%.", line=r"\d *% *$"),
    Advice(r"^SyntaxError: leading zeros", "Write a whole number with no 0 in front: 5, not 05."),
    Advice(
        r"^SyntaxError",
        'Put words in quotes, as in "bill depth". Between two names, write * or a comma.',
        line=r"^\w+ *= *[A-Za-z]+( +[A-Za-z]+)+ *$",
    ),
    Advice(
        r"^SyntaxError",
        "Python cannot read this line. Write * for every product (2 * x, not 2x), a comma between "
        "the entries of a list, a point in a decimal (0.05), round brackets after a function "
        "(np.log2(8)), and no unit after a number.",
    ),
    # The work is not finished.
    Advice(
        r"^NotImplementedError",
        "An answer is not finished. Write it in the cell that has raise NotImplementedError(), "
        "delete that line, and run that cell again.",
        line=r"^raise NotImplementedError",
    ),
    Advice(r"(?i)^TypeError: .*ellipsis", "A ... is still in place of a value. Replace it."),
    Advice(r"'NoneType' object has no attribute 'append'", IN_PLACE),
    Advice(r"'NoneType'|non-iterable NoneType", f"A value here is None. {NO_RETURN}"),
    Advice(
        r"^(TooLong|KeyboardInterrupt)",
        "Look for a while loop that never ends. Does every round store its new values, as in "
        "centers = new_centers? Does the loop stop when nothing changes, and on a tie?",
    ),
    Advice(r"^RecursionError", "The function calls itself forever. Add a case that only returns."),
    # Names.
    Advice(
        r"^NameError: name '(\w+)'",
        r"Python does not know the name \1. Check its spelling, and run the cell that defines it "
        "(after a restart, run all cells above). If another notebook defines it, copy it into "
        "this one. If it is a word and not a name, put it in quotes.",
    ),
    Advice(
        r"^UnboundLocalError: .*'(\w+)'",
        r"The function uses \1 before it has a value. Give it a first value inside the function.",
    ),
    Advice(
        r"^KeyError: (.*)",
        r"There is no key \1 here. Check its spelling. To start a count, use counts.get(key, 0).",
    ),
    # An array where Python needs one value.
    Advice(
        _AMBIGUOUS,
        f"{_MANY} Python's max, min and sorted do not compare arrays. Use a.max(axis=0) for each "
        "column, a.max(axis=1) for each row, np.maximum(a, b) entry by entry, or "
        "np.argmax(values) for the position of the largest.",
        line=r"(?<![\w.])(max|min|sorted)\(",
    ),
    Advice(
        _AMBIGUOUS,
        f"{_MANY} To ask whether two whole arrays are equal, write np.allclose(a, b), and for the "
        "opposite, not np.allclose(a, b). To ask whether any entry is 0, write (x == 0).any(). "
        "To choose some entries, use a mask: x[labels == j].",
        line=r"\b(if|while)\b.*[=!]=",
    ),
    Advice(
        _AMBIGUOUS,
        f"{_MANY} For arrays, write (a > 0) & (a < 1) in place of and or 0 < a < 1, | in place of "
        "or, and ~ in place of not. Keep the round brackets around each comparison.",
        line=r"\b(and|or|not)\b|[&|]|[<>][^<>]+[<>]",
    ),
    Advice(
        _AMBIGUOUS,
        f"{_MANY} To ask about all the entries, write (a > b).all() or (a > b).any(). To choose "
        "entry by entry, write np.where(a > b, this, that).",
        line=r"\b(if|elif|while|assert|in|bool|all|any)\b|[<>]",
    ),
    Advice(
        _AMBIGUOUS,
        "A function in this line takes one number or one point, and you gave it many. Call it "
        "once for each of them: [f(x) for x in many].",
    ),
    Advice(
        r"only (length-1|size-1|0-dimensional) arrays can be converted",
        "This needs one number, and it got an array. For arrays use np.log2, np.exp and np.sqrt "
        "in place of math's functions, and leave out float() and int().",
    ),
    Advice(
        r"^TypeError: .*(for \^|bitwise_xor|expecting bool or Boolean)",
        POWER,
        line=r"\^",
    ),
    # NumPy's functions, called as math's or Python's own are.
    Advice(
        r"^TypeError: return arrays must be",
        "np.log takes no base: it is the natural logarithm. For base 2, write np.log2(x).",
        line=r"np\.log\(",
    ),
    Advice(
        r"as an integer|^AxisError|only integer scalar",
        "The second argument of np.max and np.min is an axis. For the larger or the smaller of "
        "two values, write np.maximum(a, b) or np.minimum(a, b).",
        line=r"np\.(max|min)\(([^(),]|\([^()]*\))+,(?! *\w+ *=)",
    ),
    Advice(r"module 'numpy' has no attribute 'ln'", "NumPy calls the natural logarithm np.log."),
    Advice(
        r"'numpy.ndarray' object has no attribute 'count'",
        "An array has no count. To count the entries that equal a value, write (x == value).sum().",
    ),
    Advice(
        r"Cannot cast array data from dtype\('(<U|O)",
        "This function takes whole numbers, and these are words. To count words, write "
        "names, counts = np.unique(x, return_counts=True).",
    ),
    Advice(
        r"weights must be consistent|Length of weights|Axis must be specified",
        "np.average needs one weight for each entry along its axis. With one weight for each row, "
        "write np.average(table, axis=0, weights=w).",
    ),
    Advice(
        r"Integers to negative integer powers",
        "An array of whole numbers cannot take a negative power. Write 1 / x, or x**-1.0.",
    ),
    # Shapes and positions.
    Advice(
        r"could not be broadcast together with shapes (\S+) (\(\d+,\))",
        rf"The shapes \1 and \2 do not fit. Check the axis first. {_AXES} To use one number for "
        "each row, add keepdims=True.",
        line=r"axis *= *1\)",
    ),
    Advice(
        r"could not be broadcast together with shapes (\S+) (\S+)",
        r"The shapes \1 and \2 do not fit. NumPy compares shapes from the right, and each pair of "
        "lengths must be equal or 1. To use one number for each row, write w[:, None], or sum "
        "with keepdims=True. To pair every point with every center: points[:, None] - centers.",
    ),
    Advice(
        r"could not broadcast input array|setting an array element with a sequence",
        "These values do not fit their place in the array. Every row needs the same length, and "
        "one position holds one number. Print the shape of each side with np.shape(x).",
    ),
    Advice(
        r"matmul: Input operand|shapes .* not aligned",
        "For a @ b, the last length of a must equal the first length of b: (k, n) @ (n, d) gives "
        "(k, d). a.T swaps rows and columns. To multiply entry by entry, use *.",
    ),
    Advice(
        r"(axis -?\d+) is out of bounds for array of dimension (\d+)",
        r"This array has \2 dimension(s), so it has no \1. Axes count from 0. A table with one "
        "row needs two pairs of brackets: np.array([[1, 2, 3]]).",
    ),
    Advice(
        r"too many indices for array: array is (\d+)",
        r"This array has \1 dimension(s), so it takes only that many positions inside [ ].",
    ),
    Advice(
        r"boolean index did not match",
        "A mask needs one True or False for each row that it chooses from. The lengths differ.",
    ),
    Advice(
        r"list assignment index|'numpy.ndarray' object has no attribute 'append'",
        "To collect values, start a list with values = [], and add each with values.append(x). "
        "After the loop, np.array(values) makes an array of them.",
    ),
    Advice(
        r"^IndexError: .*out of bounds",
        f"That position does not exist. Check the axis of argmin or argmax: {_AXES}",
        line=r"arg(min|max)\(",
    ),
    Advice(
        r"^IndexError: .*out of (bounds|range)",
        "That position does not exist. Positions count from 0, so the last of n is n - 1. "
        "In a table, the row comes first: table[row, column].",
    ),
    Advice(
        r"only integers, slices|must be of integer",
        "A position must be a whole number. min and max give a value. For its position, write "
        "argmin or argmax.",
        line=r"\[.*\b(min|max)\(",
    ),
    Advice(
        r"only integers, slices|must be of integer|not (numpy.)?float|float.* as an integer",
        "A position or a count must be a whole number, and not a decimal or a word. Use // in "
        "place of /, or int(x), or x.astype(int) for an array.",
    ),
    Advice(
        r"only integer scalar arrays",
        "range needs one whole number, and it got an array. For the number of rows, write len(x).",
        line=r"\brange\((?!len\()",
    ),
    Advice(
        r"(too many|not enough) values to unpack|cannot unpack",
        "The number of names on the left must equal the number of values on the right.",
    ),
    Advice(
        r"Cannot cast ufunc .* to dtype\('int",
        "This array holds whole numbers, and cannot take decimals. Write x = x / y for x /= y.",
    ),
    # A value of another kind.
    Advice(
        r"ufunc does not support argument .* no callable (\w+) method",
        r"np.\1 works on numbers, and not on SymPy's symbols or on Fractions. In a formula use "
        "SymPy's own functions: import sympy as sp, then sp.exp(x), sp.sqrt(x) or sp.log(x, 2).",
    ),
    Advice(
        r"Cannot convert expression to float|cannot determine truth value of Relational",
        "A SymPy symbol has no value yet, so math's functions, if and max do not work on it. Use "
        "sp.exp, sp.log, sp.sqrt and sp.Max, or put in a number first: formula.subs(x, 2).",
    ),
    Advice(
        r"^TypeError: .*(operand|not supported|concatenate).*['\"]str['\"]",
        "One value here is text, because it stands in quotes. Write numbers without quotes.",
    ),
    Advice(
        r"(operand|not supported).*'tuple'",
        "One value here is a tuple: several values with commas between them. If a function gave "
        "two results, give each a name: first, second = ... If you meant a decimal, write 0.5 and "
        "not 0,5. To compute with all the values, make an array: np.array(x).",
    ),
    Advice(
        r"'bool' object has no attribute",
        "On a plain list, == gives one True or False for the whole list. To compare each entry, "
        "make an array first: x = np.array(x).",
    ),
    Advice(
        r"(operand|not supported).*'list'|can't multiply sequence|only concatenate list"
        r"|'list' object has no attribute '(sum|mean|max|min|argm..|shape|T|std|var)'"
        r"|list indices must be .*not (tuple|list)|only integer scalar arrays",
        "A plain list cannot do this, but a NumPy array can. Make one first: x = np.array(x).",
    ),
    Advice(
        r"array\(\) takes from|Cannot interpret '.*' as a data type|Field elements must be",
        "NumPy needs the entries or the lengths inside their own brackets: np.array([1, 2, 3]), "
        "np.array([[1, 2], [3, 4]]), np.zeros((3, 2)).",
    ),
    Advice(r"'(builtin_function_or_method|method|function|numpy.ufunc)'", NOT_CALLED),
    Advice(
        r"_ArrayFunctionDispatcher' object is not subscriptable",
        "A function takes round brackets: write np.sum(x), and not np.sum[x].",
    ),
    Advice(
        r"'(numpy\.)?(int|float)\d*' (object is not (iterable|subscriptable)|has no len)"
        r"|invalid index to scalar",
        "This is one number, where several values are needed. To repeat n times, write "
        "for i in range(n). To return two results, write return first, second.",
    ),
    Advice(
        r"^AttributeError: (?:module )?'([\w.]+)'(?: object)? has no attribute '(\w+)'",
        r"\1 has nothing named \2. Check the spelling, capital letters too, and print type(x) to "
        "see what kind of value you have. Type the dot and press Tab to see the names that exist.",
    ),
    Advice(
        r"object is not callable",
        "Round brackets after a value call it, and this value is not a function. For a product "
        "write 2 * (x + 1), for a position x[0], and x.shape has no brackets. If you have used a "
        "function's name, such as sum, for a value, rename the value and restart the kernel.",
    ),
    Advice(
        r"^TypeError: (\S+)\(\) (takes|missing) .*positional argument",
        r"\1 is called with a different number of arguments than its def line has. "
        "Keep a def line as it was given to you, and give a check the function's name alone.",
        line=r"^$|check\.",
    ),
    Advice(
        r"^TypeError: (\S+)\(\) missing .*positional arguments?: (.*)",
        r"\1 also needs \2. Give it one value for each name in its def line, in that order.",
    ),
    Advice(
        r"^TypeError: (\S+)\(\) takes .*positional argument",
        r"\1 is called with too many values. Give it one for each name in its def line.",
    ),
    Advice(
        r"^ZeroDivisionError|math domain error|expected a positive input",
        "This divides by 0, or takes a logarithm or root where there is none. Treat that case "
        "first: a cluster may be empty, a distance may be 0, and a proportion of 0 adds nothing.",
    ),
]
