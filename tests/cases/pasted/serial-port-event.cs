private void Form1_Load(object sender, EventArgs e) { serialPort1.DataReceived += Port_DataReceived; }
private void Port_DataReceived(object sender, SerialDataReceivedEventArgs e) { textBox1.Text = serialPort1.ReadExisting(); }
