# What the report $new has lost or changed of the report $old: a line for each, its path first.
def agrees($a; $b):
    if ($a | type) == "number" and ($b | type) == "number"
    then ($a - $b | fabs) <= 1e-9 * ([1, ($a | fabs)] | max)
    else $a == $b end;

def compare($path; $a; $b):
    if $a == $b then empty
    elif ($a | type) == "object" and ($b | type) == "object" then
        ($a | keys_unsorted[]) as $key
        | if $b | has($key) then compare("\($path).\($key)"; $a[$key]; $b[$key])
          else "\($path).\($key) is gone" end
    elif ($a | type) == "array" and ($b | type) == "array" then
        if ($a | length) != ($b | length) then "\($path) had \($a | length) items, and has \($b | length)"
        else range($a | length) as $i | compare($path; $a[$i]; $b[$i]) end
    elif agrees($a; $b) then empty
    else "\($path) was \($a | tojson | .[:60]), and is \($b | tojson | .[:60])" end;

def codes(condition): [.findings[] | select(condition) | .code] | unique;

$old[0] as $old | $new[0] as $new
| compare("results"; $old.results; $new.results),
  ((($old | codes(true)) - ($new | codes(true)))[] | "findings.\(.) is gone"),
  ((($new | codes(.severity != "note")) - ($old | codes(.severity != "note")))[]
   | "findings.\(.) is a new warning")
