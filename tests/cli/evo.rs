//! EVO through the protocol and the command line.
