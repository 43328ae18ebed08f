using System.Text;

namespace System.IO
{
    public class BinaryWriter(Stream output, Encoding encoding = null, bool leaveOpen = false) : IDisposable, IAsyncDisposable
    {
        readonly Encoding text = encoding ?? Encoding.UTF8;

        public virtual Stream BaseStream => output;
        public virtual void Write(bool value) => output.WriteByte(value ? (byte)1 : (byte)0);
        public virtual void Write(byte value) => output.WriteByte(value);
        public virtual void Write(sbyte value) => output.WriteByte((byte)value);
        public virtual void Write(char ch) => Write(text.GetBytes(ch.ToString()));
        public virtual void Write(short value) => Write(BitConverter.GetBytes(value));
        public virtual void Write(ushort value) => Write(BitConverter.GetBytes(value));
        public virtual void Write(int value) => Write(BitConverter.GetBytes(value));
        public virtual void Write(uint value) => Write(BitConverter.GetBytes(value));
        public virtual void Write(long value) => Write(BitConverter.GetBytes(value));
        public virtual void Write(ulong value) => Write(BitConverter.GetBytes(value));
        public virtual void Write(float value) => Write(BitConverter.GetBytes(value));
        public virtual void Write(double value) => Write(BitConverter.GetBytes(value));
        public virtual void Write(byte[] buffer) => Write(buffer, 0, buffer.Length);
        public virtual void Write(byte[] buffer, int index, int count) => output.Write(buffer, index, count);

        public virtual void Write(string value)
        {
            byte[] bytes = text.GetBytes(value);
            int length = bytes.Length;
            for (; length >= 0x80; length >>= 7) output.WriteByte((byte)(length | 0x80));
            output.WriteByte((byte)length);
            Write(bytes);
        }

        public virtual void Flush() => output.Flush();
        public virtual void Close() => Dispose();
        public virtual async ValueTask DisposeAsync() => Dispose();

        public void Dispose()
        {
            if (leaveOpen) output.Flush();
            else output.Close();
        }
    }

    public class BinaryReader(Stream input, Encoding encoding = null, bool leaveOpen = false) : IDisposable
    {
        public virtual Stream BaseStream => input;
        public virtual bool ReadBoolean() => ReadByte() != 0;
        public virtual byte ReadByte() => Exactly(1)[0];
        public virtual short ReadInt16() => BitConverter.ToInt16(Exactly(2), 0);
        public virtual ushort ReadUInt16() => BitConverter.ToUInt16(Exactly(2), 0);
        public virtual int ReadInt32() => BitConverter.ToInt32(Exactly(4), 0);
        public virtual uint ReadUInt32() => BitConverter.ToUInt32(Exactly(4), 0);
        public virtual long ReadInt64() => BitConverter.ToInt64(Exactly(8), 0);
        public virtual float ReadSingle() => BitConverter.ToSingle(Exactly(4), 0);
        public virtual double ReadDouble() => BitConverter.ToDouble(Exactly(8), 0);
        public virtual int Read(byte[] buffer, int index, int count) => input.Read(buffer, index, count);

        public virtual byte[] ReadBytes(int count)
        {
            var bytes = new byte[count];
            return bytes[..input.ReadAtLeast(bytes, count, false)];
        }

        public virtual string ReadString()
        {
            int length = 0, shift = 0, part;
            for (; (part = ReadByte()) >= 0x80; shift += 7) length |= (part & 0x7F) << shift;
            return (encoding ?? Encoding.UTF8).GetString(Exactly(length | part << shift));
        }

        public virtual void Close() => Dispose();

        public void Dispose()
        {
            if (!leaveOpen) input.Close();
        }

        byte[] Exactly(int count)
        {
            var bytes = new byte[count];
            input.ReadExactly(bytes);
            return bytes;
        }
    }
}
