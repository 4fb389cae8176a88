/* Calls an engine DLL as CheckerBoard does, with one line of input for each call and one line of output.
 *
 *   command TEXT                              ->  RESULT REPLY
 *   islegal COLOUR FROM TO BOARD              ->  RESULT MOVE
 *   getmove COLOUR SECONDS INFO MORE HURRY BOARD  ->  RESULT MOVE BOARD STATUS
 *   reload                                    ->  1
 *
 * A board is its 64 numbers, and a move its 67. With HURRY, another thread waits for the first status line, asks for
 * the engine's name, and sets `playnow`.
 */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static int(WINAPI *enginecommand)(const char *, char *);
static int(WINAPI *getmove)(int *, int, double, char *, volatile int *, int, int, int *);
static int(WINAPI *islegal)(int *, int, int, int, int *);
static int board[64], move[67];
static char text[1024], line[4096], *rest;
static volatile int playnow;

static HMODULE load(const char *path) {
    HMODULE library = LoadLibraryA(path);
    if (!library) exit(1);
    enginecommand = (void *)GetProcAddress(library, "enginecommand");
    getmove = (void *)GetProcAddress(library, "getmove");
    islegal = (void *)GetProcAddress(library, "islegal");
    return library;
}

static double number(void) { return strtod(rest, &rest); }

static void read_board(void) {
    for (int at = 0; at < 64; at++) board[at] = number();
}

static void print(const int *numbers, int count) {
    for (int at = 0; at < count; at++) printf(" %d", numbers[at]);
}

static DWORD WINAPI hurry(void *unused) {
    char name[1024];
    while (!*(volatile char *)text) Sleep(1);
    playnow = enginecommand("name", name);
    return unused != NULL;
}

int main(int count, char **arguments) {
    HMODULE library = load(arguments[count - 1]);
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\r\n")] = text[0] = playnow = 0;
        memset(move, 0, sizeof move);
        rest = line + strlen("command ");
        if (line[0] == 'c') {
            printf("%d", enginecommand(rest, text));
        } else if (line[0] == 'i') {
            int colour = number(), from = number(), to = number();
            read_board();
            printf("%d", islegal(board, colour, from, to, move));
            print(move, 67);
        } else if (line[0] == 'g') {
            int colour = number();
            double seconds = number();
            int info = number(), more = number();
            if (number()) CloseHandle(CreateThread(NULL, 0, hurry, NULL, 0, NULL));
            read_board();
            printf("%d", getmove(board, colour, seconds, text, &playnow, info, more, move));
            print(move, 67);
            print(board, 64);
        } else {
            printf("%d", FreeLibrary(library));
            library = load(arguments[count - 1]);
        }
        for (char *at = text; (at = strchr(at, '\n'));) *at = ' ';
        printf(" %s\n", text);
        fflush(stdout);
    }
}
