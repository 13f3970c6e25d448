name: review
