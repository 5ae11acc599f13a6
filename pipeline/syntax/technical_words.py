"""Model-written lists of words that manuals and specifications use, and that treebanks lack or tag otherwise."""

NOUNS = """
access adapter address alias allocator archive argument array assertion attribute backend base bit block boolean branch
breakpoint browser buffer bug build button byte bytecode cache call callable callback certificate channel character
check checksum child circuit class clause client clock code codec column command comment compiler component connection
console constant constructor container context control controller cookie copy coroutine count counter cursor database
deadline debugger decimal decoder decorator default delay delimiter descriptor device dialog dictionary digest digit
directive directory disk display document driver element encoder encoding engine entry error escape event exception
executable exit export expression extension field file filename filter flag float folder font format frame function
generator group handle handler hash header heap hook host identifier image import index input install instance integer
interface interpreter item iterable iterator kernel key keyword label layer library limit line link list literal load
loader locale lock log logger lookup loop macro manager map mapping mask match member memory menu message method mode
model module motor name namespace network newline node note object offset operand operator option output package packet
page parameter parent parser password patch path pattern pipe placeholder platform plugin pointer pool port prefix
process processor profile program prompt property protocol proxy query queue range reader record reference register
release request resource response result return row runtime scope screen script search sensor sequence server session
set setting shaft shell signal size slice slot socket source stack state statement step stream string subclass suffix
support switch symbol syntax table tag target task template terminal test text thread timeout timer timestamp token
trace traceback tree tuple type update user value valve variable version view warning widget window wrapper writer
""".split()

# Verbs that take an object. After the base form come the past participle and the -ing form, if they are irregular.
VERBS = """
abort accept access add allocate append apply assign attach bind:bound:binding block build:built:building cache
calculate call cancel catch:caught:catching change check clean clear clone close collect compare compile compress
compute configure connect construct contain control:controlled:controlling convert copy count create declare decode
decompress decrement define delete deprecate describe detach determine disable discard dispatch display document
download draw:drawn:drawing drop:dropped:dropping dump emit:emitted:emitting enable encode enter escape evaluate execute
exit expand export extend extract fetch fill filter find:found:finding fix flush force format:formatted:formatting free
generate get:gotten:getting group handle hash hold:held:holding ignore implement import increment index initialize
insert inspect install invoke issue join kill limit link list load lock log:logged:logging map:mapped:mapping mark match
merge modify move name open output:output:outputting override:overridden:overriding pack parse pass patch perform place
pop:popped:popping press print process push put:put:putting query queue raise read:read:reading receive record register
release reload remove rename render replace report represent request reset:reset:resetting resize resolve restore resume
retrieve return reverse rotate round run:run:running save scan:scanned:scanning schedule search select send:sent:sending
serialize set:set:setting shift signal skip:skipped:skipping sort specify split:split:splitting start
stop:stopped:stopping store strip:stripped:stripping supply support suppress terminate test trace track transform
translate trigger truncate turn type unlock unpack unregister update use validate verify visit wrap:wrapped:wrapping
write:written:writing yield
""".split()

CONSTANTS = ["None", "True", "False", "NULL", "EOF", "x", "y", "n", "i", "b", "s", "self"]


def with_s(word: str) -> str:
    """The plural of a noun, or the third person of a verb."""
    if word == "child":
        return "children"
    if word.endswith("y") and word[-2] not in "aeiou":
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "sh", "ch")) else f"{word}s"


def inflect(verb: str, tag: str) -> str:
    """An entry of VERBS in the form that a Penn tag names. VBD is not among them."""
    base, *irregular = verb.split(":")
    stem = base if base.endswith("ee") else base.removesuffix("e")
    past = f"{with_s(base)[:-1]}d" if with_s(base).endswith("es") else f"{base}ed"
    participle, gerund = irregular or (past, f"{stem}ing")
    return {"VBZ": with_s(base), "VBN": participle, "VBG": gerund}.get(tag, base)
