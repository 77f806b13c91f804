"""What one person sees and may do now. No terminal, no network, no files and no clock."""
