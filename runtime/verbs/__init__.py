"""What resolvers call: one function for each thing that card text can say to do."""
