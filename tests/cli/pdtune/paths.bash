# shellcheck shell=bash

# same_path EXPECTED ACTUAL TOLERANCE: two CSV files have the same number of rows, and agree in every
# column of the first to that share of its largest value. Times do not count toward the largest.
same_path() {
    awk -F, -v tolerance="$3" '
        function abs(x) { return x < 0 ? -x : x }
        FNR == 1 { for (i = 1; i <= NF; i++) if (NR == 1) name[i] = $i; else column[$i] = i; next }
        NR == FNR { rows = FNR; for (i in name) { value[FNR, i] = $i; if (name[i] != "t" && abs($i) > largest) largest = abs($i) }; next }
        { for (i in name) {
            if (!(name[i] in column) || $column[name[i]] !~ /^-?[0-9]/) worst = 1e300
            else if (abs($column[name[i]] - value[FNR, i]) > worst) worst = abs($column[name[i]] - value[FNR, i])
        } }
        END { printf "%d and %d rows, apart by %.2g\n", rows, FNR, worst / largest
              exit !(rows > 2 && rows == FNR && worst <= tolerance * largest) }' "$1" "$2"
}
