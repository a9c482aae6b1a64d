/* Reads every cell of a log and does nothing else: the floor under any command that reads one. */
#include "input/records.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc != 2)
        return 2;
    gf_error error;
    gf_records *records = gf_records_open(&(gf_source){argv[1]}, GF_RECORDS_DETECT, &error);
    gf_read read = GF_READ_FAILED;
    double sum = 0, number;
    const int words = records ? gf_records_find(records, "phase") : -1;
    while (records && (read = gf_records_next(records, &error)) == GF_READ_OK)
        for (int column = 0; column < (int)gf_records_column_count(records); column++)
            if (column == words)
                sum += gf_name_is(gf_records_text(records, column), "down|move|up");
            else if (gf_records_number(records, column, &number, &error))
                sum += number;
    gf_records_close(records);
    if (read == GF_READ_FAILED)
        fprintf(stderr, "%s\n", error.message);
    printf("%.17g\n", sum);
    return read == GF_READ_FAILED;
}
