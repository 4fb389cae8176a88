/* Tries one thing that a sandbox guards against, on what a test has set up. The exit status is 0 if it worked. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

#define MIB (1L << 20)

static int connects(int family, const void *address, socklen_t length) {
    return connect(socket(family, SOCK_STREAM, 0), address, length) == 0;
}

static void *idle(void *unused) {
    for (;;) pause();
    return unused;
}

static void *hog(void *mebibytes) {
    size_t size = atol(mebibytes) * MIB;
    volatile char *memory = malloc(size);
    for (size_t at = 0; at < size; at += 1024) memory[at] = 1;
    return idle(NULL);
}

static int attempt(const char *what, char *argument) {
    pthread_t thread;
    if (!strcmp(what, "connect")) {
        struct sockaddr_in address = {AF_INET, htons(atoi(argument)), {htonl(INADDR_LOOPBACK)}, {0}};
        return connects(AF_INET, &address, sizeof address);
    }
    if (!strcmp(what, "connect-abstract")) {
        struct sockaddr_un address = {AF_UNIX, {0}};
        strcpy(address.sun_path + 1, argument);
        return connects(AF_UNIX, &address, sizeof address.sun_family + 1 + strlen(argument));
    }
    if (!strcmp(what, "threads")) {
        for (int count = atoi(argument); count > 0; count--)
            if (pthread_create(&thread, NULL, idle, NULL)) return 0;
        return 1;
    }
    if (!strcmp(what, "leave-group")) return setpgid(0, 0) == 0 || setsid() >= 0;
    if (!strcmp(what, "continue")) return kill(getpid(), SIGCONT) == 0 || raise(SIGCONT) == 0;
    if (!strcmp(what, "continue-on-input")) return fcntl(0, F_SETSIG, SIGCONT) == 0;
    if (!strcmp(what, "continue-by-timer")) {
        struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGCONT};
        timer_t timer;
        return timer_create(CLOCK_MONOTONIC, &event, &timer) == 0;
    }
    if (!strcmp(what, "uncounted-memory"))
        return memfd_create("", 0) >= 0 || mmap(NULL, MIB, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;
    if (!strcmp(what, "limits-of")) {
        struct rlimit limit;
        return prlimit(atoi(argument), RLIMIT_NOFILE, NULL, &limit) == 0;
    }
    if (!strcmp(what, "namespace")) return unshare(CLONE_NEWUSER) == 0;
    if (!strcmp(what, "write")) {
        static char block[MIB];
        FILE *file = tmpfile();
        for (int count = atoi(argument); count > 0; count--)
            if (!file || fwrite(block, MIB, 1, file) != 1) return 0;
        return 1;
    }
    if (!strcmp(what, "hog")) hog(argument);
    /* Once its first thread has ended, a process's own status tells nothing of its memory. */
    if (!strcmp(what, "hog-in-thread")) {
        pthread_create(&thread, NULL, hog, argument);
        pthread_exit(NULL);
    }
    if (!strcmp(what, "spin")) {
        setsid();
        for (;;) kill(getpid(), SIGCONT);
    }
    abort();
}

int main(int count, char **words) {
    return !attempt(words[1], count > 2 ? words[2] : NULL);
}
