"""Each feature of the rule language, on a written tree."""

import pytest

UTILIZED = "(VP (ADVP widely/RB) utilized/VBN (PP in/IN (NP many/JJ fields/NNS)))"
CHINESE = "(VP 使/VV (NP 各个/DT 电动机/NN 13/CD) (IP (VP 旋转/VV 驱动/VV)))"
FLAT = "(X a/A b/B c/B d/C)"
CLAUSE = "(S (NP it/PRP) (VP will/MD (VP fail/VB (SBAR if/IN (S (VP run/VBN))))) ./.)"
CONJOINED = "(S (NP it/PRP) (VP (VP runs/VBZ) or/CC (VP fails/VBZ (SBAR if/IN (S (VP hit/VBN))))))"
LIFT = "[{rule: S => NP ..., order: ^ 0 1}, {rule: VP => VB* SBAR, order: 0 ^1}]"

CASES = [
    ("- VP => ADVP VBN PP 2 0 1", UTILIZED, "in many fields widely utilized"),
    ("- VP ⇒ VV NP IP   1 2 0", CHINESE, "各个 电动机 13 旋转 驱动 使"),
    ("rules: [{rule: VP => ADVP VBN PP, order: [2, 0, 1]}]", UTILIZED, "in many fields widely utilized"),
    ("- VP => VBN PP 1 0", UTILIZED, "widely utilized in many fields"),
    ("- X => * * * * 3 2 1 0", FLAT, "d c b a"),
    ("- X => A ... 1 0", FLAT, "b c d a"),
    ("- X => A ... ~1 0", FLAT, "d c b a"),
    ("- X => ... B ... 1 0 2", FLAT, "b a c d"),
    ("- X => A B... ... 2 1 0", FLAT, "d b c a"),
    ("- X => A B+ B C 2 3 0 1", FLAT, "c d a b"),
    ("- X => A C+ ... 2 1 0", FLAT, "a b c d"),
    ("- X => A C? B? ... 3 2 1 0", FLAT, "c d b a"),
    ("- X => A|B+ C 1 0", FLAT, "d a b c"),
    ("- X => !B !C... ... 2 1 0", FLAT, "d b c a"),
    ("- '* => A ... 1 0'", FLAT, "b c d a"),
    ("- '!PP|NP|ADVP => * * * 2 1 0'", UTILIZED, "in many fields utilized widely"),
    ("- VP => ... @ ... 0 2 1", UTILIZED, "widely in many fields utilized"),
    ("- VP => @ ... 1 0", UTILIZED, "widely utilized in many fields"),
    ("- VP => * VB* * 1 0 2", UTILIZED, "utilized widely in many fields"),
    ("- PP => IN NP[FIELDS] 1 0", UTILIZED, "widely utilized many fields in"),
    ("- PP => IN NP[many] 1 0", UTILIZED, "widely utilized in many fields"),
    ("- PP => IN NP[first=many][last=*s] 1 0", UTILIZED, "widely utilized many fields in"),
    ("- PP => [!of|in] NP 1 0", UTILIZED, "widely utilized in many fields"),
    ("- PP[first!=of] => IN NP 1 0", UTILIZED, "widely utilized many fields in"),
    ("- NP => ... [$number] 1 0", CHINESE, "使 13 各个 电动机 旋转 驱动"),
    ("- NP => ... [$code] 1 0", CHINESE, "使 各个 电动机 13 旋转 驱动"),
    ("- VP => ... PP(IN NP(JJ ...)) 1 0", UTILIZED, "in many fields widely utilized"),
    ("- VP => ... PP(IN NP(DT ...)) 1 0", UTILIZED, "widely utilized in many fields"),
    ("- {rule: PP => IN NP 1 0, parent: 'VP[utilized]'}", UTILIZED, "widely utilized many fields in"),
    ("- {rule: PP => IN NP 1 0, parent: '!VP'}", UTILIZED, "widely utilized in many fields"),
    ("- {rule: PP => IN NP 1 0, parent: VP(... VBN _)}", UTILIZED, "widely utilized many fields in"),
    ("- {rule: PP => IN NP 1 0, parent: VP(... _ VBN ...)}", UTILIZED, "widely utilized in many fields"),
    ("- {rule: X => A ... 1 0, parent: ROOT}", FLAT, "b c d a"),
    ("- X => A ... 0 は 1 '2' \"(\"", FLAT, "a は b c d 2 ("),
    ("- X => A C? ... (0 が) (1 を) 2 (に)", FLAT, "a が b c d"),
    ("- {rule: X => A B ..., drop: 1}", FLAT, "a c d"),
    ("- {rule: VP => ... PP, drop: 1}", UTILIZED, "widely utilized"),
    ("- {rule: VP => VV NP IP, order: 2 0, drop: 1}", CHINESE, "旋转 驱动 使 13"),
    ("- {rule: X => ..., drop: 0}", FLAT, ""),
    ("[X => A ... 1 0, X => ... ~0]", FLAT, "b c d a"),
    ("[{rule: X => A ... 1 0, then: continue}, X => B B C A 3 2 0 1]", FLAT, "a d b c"),
    ("[{rule: X => A B B C 0 の (1 2) 3, then: continue}, X => A B C 2 1 0]", FLAT, "d b c a の"),
    ("[{rule: X => A B ... (0 @1) 2, then: continue}, X => B B C 2 1 0]", FLAT, "d c a b"),
    ("[{rule: VP => * * * (0 1) 2, then: continue}, VP => @VBN PP 1 0]", UTILIZED, "in many fields widely utilized"),
    ("[{rule: X => A B ... (0 と 1) 2, then: repeat}, X => A C 1 0]", FLAT, "d a と b と c"),
    ("[{rule: X => * ... 1 0, then: repeat}]", FLAT, "b c d a"),
    (LIFT, CLAUSE, "if run it will fail ."),
    (LIFT, CONJOINED, "it runs or fails if hit"),
    ("- VP => VB SBAR 0 ^1", CLAUSE, "it will fail if run ."),
    ("[VP => MD VP 1 0, VP => VB SBAR 0 >1]", CLAUSE, "it fail will if run ."),
    ("[VP => VP CC VP 2 1 0, VP => VBZ SBAR >1 0]", CONJOINED, "it fails if hit or runs"),
    ('- "X => PRP$ , : -LRB- . $ ~0 5 4 3 2 1"', "(X a/PRP$ b/, c/: d/-LRB- e/. f/$)", "a f e d c b"),
    ("- X => ....  ,... 1 0", "(X a/. b/. c/,)", "c a b"),
    ("words: {w: [no, on, null, 1.10, ',']}\nrules: ['X => [$w]+ * 1 0']", "(X no/A on/A null/A 1.10/A ,/A z/A)",
     "z no on null 1.10 ,"),
    ("labels: {early: A B, all: $early C}\nrules: [X => $early+ $all 1 0]", FLAT, "d a b c"),
]  # fmt: skip


@pytest.mark.parametrize(("rules", "tree", "expected"), CASES)
def test_feature(rules_from, reordered, rules, tree, expected):
    assert reordered(rules_from(rules), tree) == expected


@pytest.mark.parametrize(
    ("rules", "tree", "expected"),
    [
        ("- X => ... ~0", "(X a/A {/A b/A c/A }/A d/A)", "d ( c b ) a"),
        ("- X => ... ~0", '(X "/A a/A [/A b/A ]/A "/A c/A)', 'c " [ b ] a "'),
        ("- X => Y Y 1 を 0", "(X (Y a/A {/A b/A) (Y c/A }/A d/A))", "( c b ) d を a"),
        ("- X => * * * * 0 1 を 2 3 は", "(X {/A a/A b/A }/A)", "( a を b ) は"),
        ("- X => ... ~0", "(X a/A }/A b/A {/A)", "( b ) a"),
        ("- {rule: X => ..., drop: 0}", "(X a/A {/A os.sep/A b/A }/A)", "( os.sep )"),
    ],
)
def test_enclosed_text_stays_inside(rules_from, reordered, rules, tree, expected):
    assert reordered(rules_from(rules), tree) == expected


def test_many_inserted_tokens_outgrow_the_buffers(rules_from, reordered):
    assert reordered(rules_from("- X => * 0" + " の" * 200), "(X (X a/A))") == "a" + " の" * 400
