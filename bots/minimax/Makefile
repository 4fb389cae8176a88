CFLAGS ?= -O2 -Wall -Wextra -Wpedantic

libminimax.so: minimax.c ../sdk/include/spielwerk_bot.h
	$(CC) -std=c99 $(CFLAGS) -I../sdk/include -fPIC -shared -o $@ minimax.c

clean:
	rm -f libminimax.so

.PHONY: clean
