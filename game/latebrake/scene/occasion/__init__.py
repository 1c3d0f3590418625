"""What makes a race an event: start lights, pit crews, the flag, the podium, and the cameras that show them."""
