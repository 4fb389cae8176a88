/* A bot that starts a child, and then both do nothing for ever. Each holds a connection to the test's port, so the
 * test sees when they die. Usage: lingerer PORT */

#include <stdio.h>
#include <stdlib.h>
#include <winsock2.h>

int main(int count, char **arguments) {
    if (count == 2) {
        char command[MAX_PATH + 32], own[MAX_PATH];
        STARTUPINFOA startup = {.cb = sizeof startup};
        PROCESS_INFORMATION child;
        GetModuleFileNameA(NULL, own, sizeof own);
        snprintf(command, sizeof command, "lingerer %s child", arguments[1]);
        if (!CreateProcessA(own, command, NULL, NULL, FALSE, DETACHED_PROCESS, NULL, NULL, &startup, &child)) return 1;
    }
    WSADATA sockets;
    WSAStartup(MAKEWORD(2, 2), &sockets);
    struct sockaddr_in test = {.sin_family = AF_INET, .sin_port = htons(atoi(arguments[1]))};
    test.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    if (connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&test, sizeof test) != 0) return 1;
    Sleep(INFINITE);
}
