"""What people see. Views only read results and traces."""
