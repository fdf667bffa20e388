"""The experiments of Taki and Komiya (2022), which fine-tune one encoder for each word."""
