import { ChatView } from "@/components/chat";

export default function ChatPage() {
  return <ChatView model={process.env.MODEL} />;
}
